import { z } from "zod";

export const language = z.enum(["en", "zh"]).describe("English, or Simplified Chinese");
export type Language = z.output<typeof language>;

/** The same words in each language. */
export const inBothLanguages = z.object({ en: z.string(), zh: z.string() });
export type Words = z.output<typeof inBothLanguages>;

export function words(en: string, zh: string): Words {
  return { en, zh };
}

/** Sentences as one passage. Chinese puts no space between them. */
export function passage(sentences: readonly (Words | false | null | undefined)[]): Words {
  const said = sentences.filter((each) => !!each);
  return words(said.map(({ en }) => en).join(" "), said.map(({ zh }) => zh).join(""));
}

export function listed(items: readonly string[]): Words {
  return words(new Intl.ListFormat("en-GB").format(items), items.join("、"));
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function possessive(name: string): string {
  return name.endsWith("s") ? `${name}'` : `${name}'s`;
}
