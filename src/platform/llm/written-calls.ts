// A server with no parser for its model's way of calling tools returns the call as text. Every
// family of models has its own way, but each is either one JSON object that holds the tool's name, or
// the name, some markup, and then the arguments: as JSON, in tags, or as a Python call.
import { literally } from "../regexp.js";
import { isFields, parseJson, type Fields } from "./messages.js";
import { jsonObjectsIn, objectAt } from "./reply-text.js";

export interface NamedCall {
  name: string;
  given: unknown;
}

const MOST_CANDIDATES = 50;
const NAME_KEYS = ["name", "tool", "tool_name", "function", "action", "recipient_name"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "tool_input", "action_input"];

// What a tag has before a name that can only be a tool's.
const CALL_TAG = String.raw`<function=|invoke name="`;
// What can stand between a name and its JSON: special tokens, fences, labels and punctuation.
const MARKUP =
  /(?:<[^<>\n]{1,40}>|\[[A-Z_]+\]|```|json|commentary|action input|arguments|[\s\d:>"'(]){0,40}(?=\{)/iy;
// One argument in tags: Qwen's, the `invoke` form of MiniMax and DeepSeek, and GLM's.
const TAGGED = [
  /[\s>"]*<parameter=([\w-]+)>\n?([^]*?)\n?(?:<\/parameter>|(?=<parameter=|<\/function>))/y,
  /[\s>"]*<[^<>\s]{0,20}parameter name="([\w-]+)"[^<>]*>\n?([^]*?)\n?<\/[^<>\s]{0,20}parameter>/y,
  /\s*<arg_key>([\w-]+)<\/arg_key>\s*<arg_value>([^]*?)<\/arg_value>/y,
  // Gemma's quotes are tokens.
  /[{,]\s*(\w+):\s*<(?:\|"\||escape)>([^]*?)<(?:\|"\||escape)>/y,
];
const STRING = String.raw`"""[^]*?"""|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`;
const KEYWORD = RegExp(
  String.raw`[(,]\s*(\w+)\s*=\s*(${STRING}|\[[^\]]*\]|\{[^}]*\}|[\w.-]+)\s*(?=[,)])`,
  "y",
);

/** The tool's name and arguments, under any of the keys that servers and models use for them. */
export function namedCall(object: Fields): NamedCall | undefined {
  const holder = isFields(object.function) ? { ...object, ...object.function } : object;
  const nameKey = NAME_KEYS.find((key) => typeof holder[key] === "string");
  if (!nameKey) return undefined;
  const given = ARGUMENT_KEYS.map((key) => holder[key]).find((each) => each !== undefined);
  return { name: holder[nameKey] as string, given };
}

/** The tool that is meant by, say, `functions.Execute_SQL`. */
export function knownName(name: string, tools: string[]): string | undefined {
  const words = name.toLowerCase().split(/[^\w-]+/);
  return tools.find((tool) => words.includes(tool.toLowerCase()));
}

function pythonValue(literal: string): unknown {
  const json = literal.replace(RegExp(STRING, "g"), (string) => {
    const inner = string.startsWith('"""') ? string.slice(3, -3) : string.slice(1, -1);
    const escaped: Fields = { n: "\n", t: "\t" };
    return JSON.stringify(
      inner.replace(/\\([nt"'\\])/g, (_, char) => String(escaped[char] ?? char)),
    );
  });
  const constants: Fields = { None: null, True: true, False: false };
  return Object.hasOwn(constants, json) ? constants[json] : (parseJson(json) ?? literal);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The arguments that follow a tool's name, and where they end. */
function argumentsAt(text: string, start: number): { value: Fields; end: number } | undefined {
  for (const pattern of [...TAGGED, KEYWORD]) {
    const pairs: [string, unknown][] = [];
    let end = start;
    for (let pair; (pair = matchAt(pattern, text, end)); end += pair[0].length) {
      pairs.push([pair[1]!, pattern === KEYWORD ? pythonValue(pair[2]!) : pair[2]]);
    }
    if (pairs.length > 0) return { value: Object.fromEntries(pairs), end };
  }
  const markup = matchAt(MARKUP, text, start);
  return markup ? objectAt(text, start + markup[0].length) : undefined;
}

function callsAfterNames(text: string, tools: string[]): NamedCall[] {
  const names = tools.map(literally).join("|");
  const mentions = RegExp(String.raw`(${CALL_TAG})([\w.-]{1,64})|\b(?:${names})\b`, "g");
  const calls: NamedCall[] = [];
  for (let seen = 0, found; seen < MOST_CANDIDATES && (found = mentions.exec(text)); seen++) {
    const [mention, tag, tagged] = found;
    const given = argumentsAt(text, mentions.lastIndex);
    const isEmpty = /^("?>\s*<\/|\(\))/.test(
      text.slice(mentions.lastIndex, mentions.lastIndex + 40),
    );
    // A call that cannot be read is still a call, so the model is told and it is no answer.
    if (given || tag || isEmpty) calls.push({ name: tagged ?? mention, given: given?.value });
    if (given) mentions.lastIndex = given.end;
  }
  return calls;
}

/** The calls to `tools` that a reply has as text. */
export function callsWrittenIn(text: string, tools: string[]): NamedCall[] {
  if (tools.length === 0) return [];
  const inJson = [...jsonObjectsIn(text)].flatMap((object) => {
    const call = namedCall(object);
    if (!call || !knownName(call.name, tools)) return [];
    // Some models put the arguments beside the name.
    const beside = Object.entries(object).filter(([key]) => !NAME_KEYS.includes(key));
    return { ...call, given: call.given ?? Object.fromEntries(beside) };
  });
  const calls = inJson.length > 0 ? inJson : callsAfterNames(text, tools);
  return [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()];
}
