import { useId, type ComponentProps, type ReactNode } from "react";

export function Button({
  primary,
  ...props
}: ComponentProps<"button"> & { primary?: boolean }): ReactNode {
  const look = primary
    ? "border-pitch bg-pitch text-white"
    : "border-line bg-surface enabled:hover:bg-sunken";
  return (
    <button
      type="button"
      {...props}
      className={`min-h-9 rounded-full border px-4 text-sm font-semibold whitespace-nowrap disabled:opacity-60 ${look}`}
    />
  );
}

function Labelled({
  label,
  children,
}: {
  label: string;
  children: (id: string) => ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="eyebrow mb-1 block">
        {label}
      </label>
      {children(id)}
    </div>
  );
}

export function Input({ label, ...props }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <Labelled label={label}>{(id) => <input id={id} className="input" {...props} />}</Labelled>
  );
}

// A year is 0002 while its first digit is being typed.
export const WHOLE_DAY = /^(19|2\d)\d\d-\d\d-\d\d$/;

/** Tells of a day once it is whole, or cleared. */
export function DayInput({ label, value = "", onChange }: Omit<Choice, "options">): ReactNode {
  return (
    <Input
      label={label}
      type="date"
      // The address can change under it, but must not while a date is half typed.
      ref={(input) => {
        if (input && input !== document.activeElement) input.value = value;
      }}
      onChange={({ target }) =>
        (!target.value || WHOLE_DAY.test(target.value)) && onChange(target.value)
      }
    />
  );
}

export function Checkbox({
  label,
  ...props
}: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <label className="flex min-h-9 items-center gap-2 text-sm">
      <input type="checkbox" className="accent-pitch size-4 shrink-0" {...props} />
      {label}
    </label>
  );
}

export function TextArea({
  label,
  ...props
}: ComponentProps<"textarea"> & { label: string }): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => <textarea id={id} className="input font-mono" {...props} />}
    </Labelled>
  );
}

export interface Choice {
  label: string;
  value: string | undefined;
  options: (readonly [value: string, text: string, group?: string])[];
  onChange(value: string): void;
}

/** Those of no group come first. */
export function Options({ options }: Pick<Choice, "options">): ReactNode {
  const of = (group?: string): ReactNode =>
    options
      .filter((option) => option[2] === group)
      .map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ));
  return (
    <>
      {of()}
      {[...new Set(options.flatMap(([, , group]) => group ?? []))].map((group) => (
        <optgroup key={group} label={group}>
          {of(group)}
        </optgroup>
      ))}
    </>
  );
}

export function Select({ label, value = "", options, onChange }: Choice): ReactNode {
  return (
    <Labelled label={label}>
      {(id) => (
        <select
          id={id}
          className="input"
          value={value}
          onChange={(event) => onChange(event.target.value)}
        >
          <Options options={options} />
        </select>
      )}
    </Labelled>
  );
}

export const SEGMENTS = "bg-line/50 inline-flex flex-wrap gap-0.5 rounded-[1.125rem] p-0.5";

export function segmentLook(chosen: boolean): string {
  return `rounded-full px-2 py-1.5 text-[13px] font-semibold sm:px-3 sm:text-sm ${chosen ? "bg-raised shadow-sm" : "text-muted"}`;
}

export function Segments({ label, value, options, onChange }: Choice): ReactNode {
  return (
    <div role="group" aria-label={label} className={SEGMENTS}>
      {options.map(([each, text]) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === value}
          className={segmentLook(each === value)}
          onClick={() => onChange(each)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}

/** The text of a submitted form's field. */
export function fieldOf(form: FormData, name: string): string {
  return String(form.get(name) ?? "").trim();
}
