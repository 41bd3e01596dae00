import type { ReactNode } from "react";
import { storedKey } from "../api/client";
import { Button, fieldOf, Input } from "./controls";
import { Code, Page, PANEL } from "./layout";
import { Failure } from "./states";

export function SignIn({
  error,
  onKey,
}: {
  error: Error;
  onKey(key: string | null): void;
}): ReactNode {
  return (
    <div className={`${PANEL} mx-auto max-w-md p-6`}>
      <Page
        title="Sign in"
        intro="This Touchline needs an API key. It is kept in this browser only."
      >
        <form className="space-y-3" action={(form) => onKey(fieldOf(form, "key"))}>
          <Input
            label="API key"
            name="key"
            type="password"
            autoComplete="current-password"
            pattern="\s*[!-~]+\s*"
            required
          />
          {storedKey() && <Failure error={error} />}
          <div className="flex gap-2">
            <Button primary type="submit">
              Sign in
            </Button>
            {storedKey() && <Button onClick={() => onKey(null)}>Forget the key</Button>}
          </div>
        </form>
        <p className="note">Whoever runs it can make you one:</p>
        <Code>touchline keys create NAME --role analyst</Code>
      </Page>
    </div>
  );
}
