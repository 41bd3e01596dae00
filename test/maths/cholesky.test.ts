import fc from "fast-check";
import { expect, test } from "vitest";
import { factorise, solve } from "../../src/maths/ratings/cholesky.js";
import { SEEDED } from "./invented.js";

test("a solution times its matrix gives the vector back, at any size and with any diagonal rows", () => {
  const numbers = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 200, maxLength: 200 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 13 }), fc.nat(13), numbers, (size, wanted, drawn) => {
      const diagonal = Math.min(size, wanted);
      const entry = (i: number, j: number) => {
        if (i === j) return 130 + drawn[i];
        return Math.max(i, j) < diagonal ? 0 : drawn[13 * Math.max(i, j) + Math.min(i, j)];
      };
      const factor = Float64Array.from({ length: size * size }, (_, at) =>
        entry(Math.floor(at / size), at % size),
      );
      const solution = Float64Array.from(drawn.slice(-size));
      factorise(factor, size, diagonal);
      solve(factor, size, solution, diagonal);
      drawn.slice(-size).forEach((value, i) => {
        expect(solution.reduce((sum, each, j) => sum + entry(i, j) * each, 0)).toBeCloseTo(
          value,
          9,
        );
      });
    }),
    SEEDED,
  );
});
