// Finds the program's input above its board, where a text that is copied from a terminal has it:
//
//     $ python tiling.py
//     Enter n: 2
//     1 1
//     01 01 02 02
//     …

/** Up to three numbers that end a line, alone or after a prompt such as "Hole (row col): ". */
const TYPED = /^(?<prompt>(?:.*[:?=>])?\s*)(?<numbers>\d{1,4}(?:[ ,]+\d{1,4}){0,2})\s*$/;
/** A shell's prompt and a command, as in `$ python a.py` or `C:\work> py a.py`. */
const COMMAND = /[$%>] ?[\w./]/;
/** The input is looked for in this many lines. */
const MOST_LINES = 8;
/** A larger number is neither an n nor a side that was typed in its place. */
const LARGEST_N = 64;

export interface InputAbove {
  /** As the field for the input takes it: n, and then the hole's row and column. */
  input: string;
  /** The text without what was typed. The prompts stay, since the program printed them. */
  printed: string;
}

export function findInputAbove(text: string): InputAbove | undefined {
  const lines = text.split("\n", MOST_LINES);
  const matches = lines.map((line) => line.match(TYPED)?.groups);
  const typed = matches.map((match) => match?.numbers?.split(/[ ,]+/) ?? []);
  // The command, or the program's greeting, may come first. A row of a board may not.
  const first = lines.findIndex((line, index) => typed[index]?.length || countNumbers(line) > 3);
  const numbers: string[] = [];
  let end = first;
  while (numbers.length < 3 && typed[end]?.length) {
    numbers.push(...(typed[end] ?? []));
    end += 1;
  }
  if (numbers.length !== 3) return undefined;

  const [n = 0, row = 0, col = 0] = numbers.map(Number);
  const isProblem = n >= 1 && n <= LARGEST_N && Math.max(row, col) < 2 ** n;
  const next = lines.slice(end).find((line) => line.trim());
  // A list of tiles, or of cells, goes on with lines that are like its first.
  const isList = next !== undefined && countNumbers(next) === typed[first]?.length;
  if (!isProblem || next === undefined || isList) return undefined;

  const greeting = lines.slice(0, first).filter((line) => !COMMAND.test(line));
  const prompts = matches.slice(first, end).map((match) => match?.prompt);
  const rest = text.split("\n").slice(end).join("\n");
  const printed = [...greeting, prompts.join("") + rest].join("\n");
  return { input: `${n}\n${row} ${col}`, printed };
}

function countNumbers(line: string): number {
  return line.match(/\d+/g)?.length ?? 0;
}
