import { hash } from "node:crypto";
import { sort } from "d3-array";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { drawNormal } from "../../../maths/simulation/normal-draw.js";

export interface SeededRandom {
  uniform(): number;
  normal(deviation: number): number;
  poisson(mean: number): number;
  binomial(trials: number, chance: number): number;
}

/**
 * Random draws that depend on `subject` alone, so that a match is the same whenever it is asked for.
 * A library's distributions would draw other numbers, and so rewrite the demo that users have stored.
 */
export function randomFor(...subject: (string | number)[]): SeededRandom {
  const seed = hash("sha256", subject.join("/"), "buffer").readInt32LE();
  const generator = xoroshiro128plus(seed);
  // The first draws of this generator still show their seed.
  for (let draw = 0; draw < 8; draw++) generator.next();
  const uniform = (): number => uniformFloat64(generator);
  return {
    uniform,
    normal: (deviation) => drawNormal(uniform, deviation),
    poisson(mean) {
      let count = 0;
      for (let left = uniform(); left > Math.exp(-mean); left *= uniform()) count++;
      return count;
    },
    binomial: (trials, chance) =>
      Array.from({ length: trials }, uniform).filter((draw) => draw < chance).length,
  };
}

/** Some clubs in the order of their lots. */
export function drawLots(clubs: number[], ...subject: (string | number)[]): number[] {
  return sort(clubs, randomFor(...subject).uniform);
}
