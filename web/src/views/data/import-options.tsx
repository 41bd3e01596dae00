import type { ReactNode } from "react";
import { Link } from "react-router";
import { Select, Checkbox } from "../../components/controls";
import { leagueOptions } from "../../components/leagues";
import { SettlingInput } from "../../components/settling-input";
import { defineWords, useWords } from "../../language";
import { useAllLeagues } from "./season-links";

export type Options = Partial<
  Record<"league" | "season" | "month_first" | "encoding" | "replace", string>
>;

const WORDS = defineWords({
  en: {
    league: "Competition",
    season: "Season, like 2025-26",
    dates: "11/2/2025 means",
    asFile: "As the file says",
    workOut: "Work it out",
    dayFirst: "11 February",
    monthFirst: "2 November",
    encoding: "Text encoding",
    encodings: {
      "": "UTF-8 or Western",
      gbk: "Simplified Chinese (GBK)",
      big5: "Traditional Chinese (Big5)",
      shift_jis: "Japanese (Shift JIS)",
      "euc-kr": "Korean (EUC-KR)",
      "windows-1250": "Central European",
      "windows-1251": "Cyrillic",
      "windows-1252": "Western",
      "windows-1253": "Greek",
      "windows-1254": "Turkish",
      "windows-1255": "Hebrew",
      "windows-1256": "Arabic",
      "windows-1257": "Baltic",
    },
    replace: "Replace an earlier import of a file with this name",
    own: "Add a competition of your own",
  },
  zh: {
    league: "赛事",
    season: "赛季（如 2025-26）",
    dates: "11/2/2025 表示",
    asFile: "以文件为准",
    workOut: "自动判断",
    dayFirst: "2 月 11 日",
    monthFirst: "11 月 2 日",
    encoding: "文字编码",
    encodings: {
      "": "UTF-8 或西欧",
      gbk: "简体中文（GBK）",
      big5: "繁体中文（Big5）",
      shift_jis: "日文（Shift JIS）",
      "euc-kr": "韩文（EUC-KR）",
      "windows-1250": "中欧",
      "windows-1251": "西里尔文",
      "windows-1252": "西欧",
      "windows-1253": "希腊文",
      "windows-1254": "土耳其文",
      "windows-1255": "希伯来文",
      "windows-1256": "阿拉伯文",
      "windows-1257": "波罗的海文",
    },
    replace: "替换此前导入的同名文件",
    own: "添加自己的赛事",
  },
});

export function ImportOptions({
  options,
  onChange,
}: {
  options: Options;
  onChange(options: Options): void;
}): ReactNode {
  const words = useWords(WORDS);
  const leagues = useAllLeagues().toSorted((a, b) => Number(b.own) - Number(a.own));
  const set = (name: keyof Options) => (value: string) => onChange({ ...options, [name]: value });
  return (
    <>
      <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-5">
        <div className="col-span-2">
          <Select
            label={words.league}
            value={options.league}
            options={[["", words.asFile], ...leagueOptions(leagues)]}
            onChange={set("league")}
          />
        </div>
        <SettlingInput label={words.season} value={options.season} onChange={set("season")} />
        <Select
          label={words.dates}
          value={options.month_first}
          options={[
            ["", words.workOut],
            ["false", words.dayFirst],
            ["true", words.monthFirst],
          ]}
          onChange={set("month_first")}
        />
        <div className="max-md:col-span-2">
          <Select
            label={words.encoding}
            value={options.encoding}
            options={Object.entries(words.encodings)}
            onChange={set("encoding")}
          />
        </div>
      </div>
      <div className="flex flex-wrap items-center justify-between gap-3 text-sm">
        <Checkbox
          label={words.replace}
          checked={Boolean(options.replace)}
          onChange={({ target }) => set("replace")(target.checked ? "true" : "")}
        />
        <Link className="link" to="/data/competitions">
          {words.own}
        </Link>
      </div>
    </>
  );
}
