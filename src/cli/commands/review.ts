import { review } from "../../operations/articles.js";
import { articleCommand } from "../season-view.js";

export default articleCommand(
  review,
  "write what a round changed, as Markdown that can be posted",
  "the last finished",
);
