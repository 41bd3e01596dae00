import { createCanvas, Path2D, type SKRSContext2D } from "@napi-rs/canvas";
import { OUTCOMES, type Probabilities } from "../../maths/markets/grid.js";
import type { Language } from "../../platform/language.js";
import { outcomeChances } from "../../presentation/figures.js";
import { kitOf, PATTERNS, SHIRT } from "../../presentation/kits.js";
import { labelsIn } from "../../presentation/labels.js";
import { teamWords } from "../../presentation/names.js";
import { racePath } from "../../presentation/races.js";
import type { MatchView, RaceView } from "./content.js";
import { familiesFor } from "./fonts.js";
import { darkColours } from "./theme.js";

/** The size that Open Graph asks for. */
export const CARD = { width: 1200, height: 630 };
const MARGIN = 60;
const INNER = CARD.width - 2 * MARGIN;

const colour = darkColours();

interface Lettering {
  size: number;
  /** Longer text is drawn smaller. */
  room?: number;
  weight?: number;
  ink?: string;
  align?: "left" | "center" | "right";
}

function write(pen: SKRSContext2D, text: string, x: number, y: number, look: Lettering): void {
  const { size, room = INNER, weight = 700, ink = "ink", align = "left" } = look;
  const [line, families] = [text.replace(/[\s\p{Cc}]+/gu, " "), familiesFor(text)];
  pen.font = `${size}px ${families}`;
  pen.fontVariationSettings = `'wght' ${weight}`;
  const fitted = Math.floor(size * Math.min(1, room / pen.measureText(line).width));
  pen.font = `${Math.max(16, fitted)}px ${families}`;
  pen.fontVariationSettings = `'wght' ${weight}`;
  pen.fillStyle = colour(ink);
  pen.textAlign = align;
  pen.fillText(line, x, y, room);
}

function card(heading: string, foot: string, draw: (pen: SKRSContext2D) => void): Promise<Buffer> {
  const canvas = createCanvas(CARD.width, CARD.height);
  const pen = canvas.getContext("2d");
  pen.fillStyle = colour("night");
  pen.fillRect(0, 0, CARD.width, CARD.height);
  write(pen, heading, MARGIN, 80, { size: 32, room: INNER - 200, ink: "muted", weight: 600 });
  write(pen, "Touchline", CARD.width - MARGIN, 80, {
    size: 32,
    ink: "lime",
    weight: 800,
    align: "right",
  });
  write(pen, foot, MARGIN, CARD.height - 36, { size: 22, ink: "muted", weight: 500 });
  draw(pen);
  return canvas.encode("png");
}

function drawShirt(pen: SKRSContext2D, team: string, centre: number, top: number): void {
  const { pattern, first, second } = kitOf(team);
  pen.save();
  pen.translate(centre - 72, top);
  pen.scale(6, 6);
  for (const [path, fill] of [
    [SHIRT, first],
    [PATTERNS[pattern], second],
  ] as const) {
    pen.fillStyle = fill;
    pen.fill(new Path2D(path));
  }
  pen.strokeStyle = colour("muted");
  pen.lineWidth = 0.4;
  pen.stroke(new Path2D(SHIRT));
  pen.restore();
}

function drawBar(pen: SKRSContext2D, probabilities: Probabilities, top: number): void {
  let left = MARGIN;
  for (const outcome of OUTCOMES) {
    const width = (INNER - 12) * probabilities[outcome];
    pen.fillStyle = colour(outcome);
    pen.beginPath();
    pen.roundRect(left, top, width, 36, 8);
    pen.fill();
    left += width + 6;
  }
}

export function matchCard(view: MatchView, language: Language, credits: string[]): Promise<Buffer> {
  const { match, probabilities, heading, middle, status } = view;
  const [chances, labels] = [outcomeChances(probabilities), labelsIn(language)];
  return card(heading, `${status} ${credits.join(" · ")}`, (pen) => {
    for (const [side, x, ink] of [
      ["home", 280, "series-0"],
      ["away", 920, "series-1"],
    ] as const) {
      drawShirt(pen, match[side].name, x, 130);
      write(pen, teamWords(match[side].name)[language], x, 340, {
        size: 52,
        room: 440,
        weight: 800,
        align: "center",
      });
      write(pen, chances[side], x, 465, { size: 100, weight: 800, align: "center", ink });
    }
    write(pen, middle, 600, 230, { size: 64, room: 360, weight: 800, align: "center" });
    write(pen, labels.draw, 600, 395, { size: 28, align: "center", ink: "muted" });
    write(pen, chances.draw, 600, 465, { size: 60, align: "center", ink: "muted" });
    drawBar(pen, probabilities, 500);
  });
}

export function raceCard(
  { name, heading, span, lines }: RaceView,
  credits: string[],
): Promise<Buffer> {
  const [left, top, width, height] = [MARGIN + 64, 200, 600, 320];
  return card(heading, credits.join(" · "), (pen) => {
    write(pen, name, MARGIN, 155, { size: 54, weight: 800 });
    const axis = { size: 20, ink: "muted", weight: 500 };
    for (const share of [0, 0.5, 1]) {
      const y = top + height * (1 - share);
      pen.fillStyle = colour("raised");
      pen.fillRect(left, y, width, 1.5);
      write(pen, `${100 * share}%`, left - 10, y + 7, { ...axis, align: "right" });
    }
    write(pen, span[0], left, top + height + 32, axis);
    write(pen, span[1], left + width, top + height + 32, { ...axis, align: "right" });
    for (const [at, { team, chances, now }] of [...lines.entries()].reverse()) {
      const [ink, y] = [`series-${at}`, top + 28 + 68 * at];
      pen.save();
      pen.translate(left, top);
      Object.assign(pen, {
        strokeStyle: colour(ink),
        lineWidth: 5,
        lineJoin: "round",
        lineCap: "round",
      });
      pen.stroke(new Path2D(racePath(chances, width, height)));
      pen.restore();
      write(pen, team, left + width + 36, y, { size: 30, room: 245, ink });
      write(pen, now, CARD.width - MARGIN, y, { size: 38, weight: 800, align: "right", ink });
    }
  });
}
