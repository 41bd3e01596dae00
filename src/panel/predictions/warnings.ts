import { counted, words, type Words } from "../../platform/language.js";
import { THIN } from "../../maths/ratings/forecaster.js";
import type { Brief } from "../brief.js";
import type { AgentOutput } from "../schemas.js";
import { SPECIALISTS } from "../specialists/index.js";
import type { Verdict } from "../verdict.js";
import { SIDES } from "../../presentation/sides.js";

/** As it is stored. While they are still missing, it is shown with what would fetch them. */
export function lackedResults(count: number): Words {
  return words(
    `${counted(count, "earlier result was", "earlier results were")} missing from this season when this forecast was made.`,
    `做出这条预测时，本赛季还缺少${count}场此前的赛果。`,
  );
}

/** What a reader should know before believing a prediction. `failure` is why there is no verdict. */
export function warningsOf(
  { request, snapshot }: Brief,
  outputs: AgentOutput[],
  { clamp, objection, usage, reasoning }: Verdict,
  failure: string | undefined,
  failedSearch: string | undefined,
): Words[] {
  const { baseline, missing_results: missing } = snapshot;
  const thin = SIDES.map((side) => {
    const [club, count] = [request.clubs[side], baseline.recent_history[side]];
    return (
      count < THIN.matches &&
      words(
        `History is thin: we have ${counted(count, "recent match", "recent matches")} of ${club}.`,
        `历史数据不足：${club}的近期比赛只有${count}场。`,
      )
    );
  });
  return [
    request.mode === "blind" &&
      !failure &&
      words(
        "This is one model's blind forecast, for the scoreboard. It is not the match's forecast, and the model never saw the statistical terms that it is set against.",
        "这是某个模型的盲测预测，仅用于计分。它不是本场比赛的正式预测，模型也没有看到与之对照的统计因素。",
      ),
    ...thin,
    missing > 0 && lackedResults(missing),
    ...outputs.map(
      ({ agent, error }) =>
        error &&
        words(
          `The ${agent} specialist failed. ${error}`,
          `负责${SPECIALISTS[agent].subject.zh}的分析师没有给出报告。${error}`,
        ),
    ),
    failure &&
      words(
        `The model gave no verdict, so this is the statistical forecast. ${failure}`,
        `模型没有给出结论，因此这是统计模型的预测。${failure}`,
      ),
    clamp &&
      words(
        `The model's goal rates were held within a factor of ${clamp.factor} of the baseline.`,
        `模型给出的进球数被限制在基准的${clamp.factor}倍以内。`,
      ),
    objection &&
      words(
        "The verdict moves against every report that leans either way.",
        "结论的调整方向与所有有倾向的报告相反。",
      ),
    failedSearch &&
      request.mode !== "multi" &&
      words(`The search for news failed. ${failedSearch}`, `新闻搜索失败。${failedSearch}`),
    usage &&
      !reasoning &&
      words(
        "The model's reasoning was dropped, as its facts did not support it. The words shown are Touchline's own.",
        "模型给出的理由缺少依据，已被剔除。这里显示的是 Touchline 自己的文字。",
      ),
  ].filter((warning) => !!warning);
}
