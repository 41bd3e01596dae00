import fc from "fast-check";
import { expect, test } from "vitest";
import { percentages } from "../../src/presentation/figures.js";

const weight = fc.integer({ min: 1, max: 100_000 });

test("shares that would round to 99 or 101 add up to 100", () => {
  expect(percentages([0.334, 0.333, 0.333])).toEqual([34, 33, 33]);
  expect(percentages([0.456, 0.277, 0.267])).toEqual([45, 28, 27]);
  expect(percentages([0, 0])).toEqual([0, 0]);
});

test("any shares add up to 100, each within a point of its own value", () => {
  const holds = (weights: number[]) => {
    const total = weights.reduce((sum, each) => sum + each);
    const whole = percentages(weights);
    expect(whole.reduce((sum, each) => sum + each)).toBe(100);
    whole.forEach((each, index) =>
      expect(Math.abs(each - (100 * weights[index]) / total)).toBeLessThan(1),
    );
  };
  fc.assert(fc.property(fc.array(weight, { minLength: 1, maxLength: 50 }), holds), { seed: 1 });
});
