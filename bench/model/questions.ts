import { answer, type Answer } from "../../src/ask/schemas.js";
import { say } from "../../src/cli/output.js";
import type { Deployment } from "../stack/deployment.js";
import { runToEnd } from "./runs.js";

/** None is a shipped example. The data cannot answer the third. */
export const QUESTIONS = [
  "How many matches did Fulham win in the 2023-24 Premier League?",
  "Which club conceded the most away goals last season?",
  "What was the highest transfer fee that Chelsea paid?",
  "利物浦上赛季主场进了多少球？",
];

/** How each question ends. Whether an answer is right is for bench:ask to say. */
export async function putQuestions({ api }: Deployment, questions: string[]): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const question of questions) {
    const { id } = await runToEnd(api, "/ask", { question, refresh: true });
    const ended = answer.parse((await api.get(`/ask/questions/${id}`)).body);
    say(`${question}\n  ${ended.status}: ${ended.answer}`);
    answers.push(ended);
  }
  return answers;
}
