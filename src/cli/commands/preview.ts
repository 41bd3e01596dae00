import { preview } from "../../operations/articles.js";
import { articleCommand } from "../season-view.js";
import { parsedBy } from "../command.js";
import { timeZone } from "../../platform/fields.js";

export default articleCommand(
  preview,
  "write a round's preview, as Markdown that can be posted",
  "the next",
).option("--time-zone <zone>", "for kick-offs (default: the competition's)", parsedBy(timeZone));
