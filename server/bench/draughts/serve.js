import { createInterface } from "node:readline";

/** @typedef {{from: number, to: number, taken: number[]}} Move */

/**
 * Answers each line of JSON on standard input with a line of JSON: {depth} with a perft from the
 * start, and {fen, seen} with a move. Each answer has the CPU time of the work, in nanoseconds.
 * Setting a position up is not charged.
 * @param {(depth: number) => Promise<() => number>} preparePerft
 * @param {(fen: string, seen: string[]) => Promise<() => Promise<Move>>} prepareSearch
 */
export async function serve(preparePerft, prepareSearch) {
  for await (const line of createInterface({ input: process.stdin })) {
    const { depth, fen, seen } = JSON.parse(line);
    const work = await (fen ? prepareSearch(fen, seen ?? []) : preparePerft(depth));
    const start = process.cpuUsage();
    const result = await work();
    const { user, system } = process.cpuUsage(start);
    console.log(JSON.stringify({ [fen ? "move" : "nodes"]: result, cpu: 1000 * (user + system) }));
  }
}
