import type { Evaluation } from "../operations/use-cases/ask-score.js";
import { lines, paragraphs, table } from "./output.js";

export function renderEvaluation(evaluation: Evaluation): string {
  const { model, first_try: first, right, wrong, declined, questions, changed } = evaluation;
  const misses = questions.filter(({ verdict }) => verdict !== "right");
  const since = questions.some(({ before }) => before)
    ? "Nothing has changed since the last run."
    : "This is the first run of these questions.";
  return paragraphs(
    `Model: ${model}`,
    table(
      ["Answers", "Right", "Wrong", "Declined"],
      [
        ["First try", first.right, first.wrong, first.declined],
        ["After a fix", right, wrong, declined],
      ],
    ),
    misses[0] &&
      table(
        ["Verdict", "Status", "Answer", "Question"],
        misses.map((each) => [each.verdict, each.status, each.answer_id, each.question]),
      ),
    changed[0]
      ? lines(
          "Since the last run:",
          ...changed.map((each) => `  ${each.before} → ${each.verdict}: ${each.question}`),
        )
      : since,
    ...evaluation.left_out.map((cause) => `Left out: ${cause}`),
  );
}
