import { outcomeOf } from "../maths/markets/grid.js";
import { words } from "../platform/language.js";
import { chance, outcomeChances, shortOfSure } from "../presentation/figures.js";
import { labelsIn } from "../presentation/labels.js";
import { teamWords } from "../presentation/names.js";
import type { Article, Section } from "./article.js";
import type { RoundPreview } from "./preview.js";
import type { RoundReview } from "./review.js";

/** Names and labels come from files, and must not become links, HTML or formatting. */
function escaped(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|#~&@!]|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replace(/^[-+=]|(?<=^\d+)[.)]/, "\\$&");
}

const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;

function table({ head, rows }: NonNullable<Section["table"]>, align = ["---", "--:"]): string {
  const cell = (text: string): string => (/^[+−]?[\d.]+$/.test(text) ? text : escaped(text));
  const rule = head.map((_, at) => align[at] ?? align.at(-1)!);
  return [head.map(cell), rule, ...rows.map((cells) => cells.map(cell))].map(row).join("\n");
}

function sectionBlocks(section: Section): string[] {
  return [
    `## ${escaped(section.title)}`,
    escaped(section.text),
    section.table ? table(section.table) : "",
  ];
}

function markdownOf(
  { headline, title, standfirst, missing, credits, language }: Article,
  body: string[],
): string {
  const byline = words("Forecasts by Touchline.", "预测来自 Touchline。")[language];
  const blocks = [
    `# ${escaped(headline)}`,
    `**${escaped(title)}**`,
    missing ? `> ${escaped(missing.text[language])}` : "",
    escaped(standfirst),
    ...body,
    [byline, ...credits.map(escaped)].join(" "),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** A match's chances, as a table of one row. */
function chancesTable(
  match: RoundPreview["matches"][number],
  language: Article["language"],
): NonNullable<Section["table"]> {
  const labels = labelsIn(language);
  const [home, away] = [match.home, match.away].map(({ name }) => teamWords(name)[language]);
  const chances = outcomeChances(match.probabilities);
  const scores = match.likely_scores.map((score) => `${score.home}-${score.away}`).join(", ");
  const cells = [
    [home!, chances.home],
    [labels.draw, chances.draw],
    [away!, chances.away],
    [labels.scores, scores],
  ];
  if (match.through) {
    const { through } = match;
    const isLast = match.stage === "Final" || match.stage === "Third place";
    const likelier = `${through.home >= through.away ? home : away} ${chance(shortOfSure(Math.max(through.home, through.away)))}`;
    cells.push([isLast ? labels.withExtraTime : labels.through, likelier]);
  }
  return { head: cells.map(([name]) => name!), rows: [cells.map(([, value]) => value!)] };
}

function lastRound({ last_round: last, language }: RoundPreview): string[] {
  if (!last) return [];
  const name = ({ name: team }: { name: string }): string => teamWords(team)[language];
  return sectionBlocks({
    title: words("How last round's forecasts did", "上一轮预测回顾")[language],
    text: words(
      `Of those stored before kick-off, the favoured outcome came up in ${last.right} of ${last.count}.`,
      `开球前存档的${last.count}场预测中，猜中${last.right}场。`,
    )[language],
    table: {
      head: [
        words("Result", "赛果")[language],
        words("We gave that outcome", "赛前概率")[language],
      ],
      rows: last.matches.map(({ home, away, score, probabilities }) => [
        `${name(home)} ${score.home}-${score.away} ${name(away)}`,
        outcomeChances(probabilities)[outcomeOf(score)],
      ]),
    },
  });
}

/** A round's preview as an article that can be posted as it is. */
export function previewMarkdown(preview: RoundPreview): string {
  const { language } = preview;
  const matches = preview.matches.flatMap((match) => [
    `## ${[match.home, match.away].map(({ name }) => escaped(teamWords(name)[language])).join(` ${labelsIn(language).versus} `)}`,
    escaped(match.dateline),
    escaped(match.text),
    table(chancesTable(match, language), [":-:"]),
  ]);
  return markdownOf(preview, [`_${escaped(preview.note)}_`, ...matches, ...lastRound(preview)]);
}

export function reviewMarkdown(review: RoundReview): string {
  return markdownOf(review, review.sections.flatMap(sectionBlocks));
}
