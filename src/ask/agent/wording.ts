import { words, type Language, type Words } from "../../platform/language.js";
import type { ShownResult } from "../schemas.js";

export const languageOf = (question: string): Language =>
  /\p{sc=Han}/u.test(question) ? "zh" : "en";

/** What Touchline itself says in an answer is in the language of the question. */
export const replyTo = ({ question }: { question: string }, en: string, zh: string): string =>
  words(en, zh)[languageOf(question)];

/** The language of a question's steps, and of what is said about its approval. */
export const stepLanguage = (asked: { language?: Language | null; question: string }): Language =>
  asked.language ?? languageOf(asked.question);

export const rowCount = (count: number): Words =>
  words(
    `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`,
    `${count.toLocaleString("en")} 行`,
  );

/** A plain account of a result. It quotes no sensitive value, as admins and the model can read it. */
export function describeResult(
  { shown, sensitive }: { shown: ShownResult; sensitive: boolean },
  asked: { question: string },
): string {
  const [first] = shown.formatted;
  if (!first) return replyTo(asked, "The query found no rows.", "查询没有找到任何数据。");
  const { en, zh } = rowCount(shown.row_count);
  const count = replyTo(asked, `The query found ${en}.`, `查询返回 ${zh}。`);
  if (sensitive) return count;
  const cells = first.slice(0, 6).map((cell, at) => `${shown.columns[at]} ${cell || "-"}`);
  return (
    count + replyTo(asked, ` The first has ${cells.join(", ")}.`, `第一行：${cells.join(", ")}。`)
  );
}
