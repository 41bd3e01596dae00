// After `npm run setup`: node examples/forecast.js
// For real matches, use `readMatches(["path/to/files"]).matches`.
import { Forecaster, marketsOf, scoreGrid } from "touchline";

const season = { league: "en.1", season: "2025-26" };
const forecaster = new Forecaster([
  { ...season, day: "2025-08-16", home: "Rovers", away: "Town", score: { home: 3, away: 0 } },
  { ...season, day: "2025-08-23", home: "Town", away: "City", score: { home: 1, away: 1 } },
  { ...season, day: "2025-08-30", home: "City", away: "Rovers", score: { home: 0, away: 2 } },
]);

const forecast = forecaster.forecast({
  ...season,
  day: "2025-09-13",
  home: "Rovers",
  away: "City",
});
const { result } = marketsOf(scoreGrid(forecast.expectedGoals));

console.log(JSON.stringify({ ...forecast, result }, null, 2));
