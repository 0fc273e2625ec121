import { setTimeout as sleep } from 'node:timers/promises';
import { styleText } from 'node:util';
import type { Answer } from './traffic.ts';

const POLL_MS = 25;
const FIGURES_EVERY_MS = 1000;

function paint(format: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(format, text) : text;
}

export function countOf(answers: readonly Answer[], status: number): number {
  return answers.filter((answer) => answer.status === status).length;
}

export function allHave(status: number, answers: readonly Answer[]): boolean {
  return answers.length > 0 && answers.every((answer) => answer.status === status);
}

export function medianMs(answers: readonly Answer[]): number {
  const times = answers.map(({ ms }) => ms).sort((a, b) => a - b);
  return Math.round(times[times.length >> 1] ?? 0);
}

/** Such as `18 × 200, 40 × 429 (median 21 ms)`. */
export function figures(answers: readonly Answer[]): string {
  const statuses = [...new Set(answers.map(({ status }) => status))].sort();
  const counts = statuses.map((status) => `${countOf(answers, status)} × ${status || 'no reply'}`);
  return answers.length === 0 ? 'no replies yet' : `${counts.join(', ')} (median ${medianMs(answers)} ms)`;
}

/** Tells the story, and keeps track of whether what happened was what should have. */
export class Narrator {
  readonly surprises: string[] = [];
  #scenes = 0;

  scene(title: string): void {
    console.log(`\n${paint('bold', `${++this.#scenes}. ${title}`)}`);
  }

  say(text: string): void {
    console.log(`   ${text}`);
  }

  check(claim: string, isTrue: boolean): void {
    if (!isTrue) this.surprises.push(claim);
    this.say(isTrue ? `${paint('green', '✓')} ${claim}` : `${paint('red', '✗ Expected, but not seen:')} ${claim}`);
  }

  /** Checks that there were answers and that each had `status`, and shows them if not. */
  checkAll(claim: string, status: number, answers: readonly Answer[]): void {
    const isTrue = allHave(status, answers);
    this.check(claim, isTrue);
    if (!isTrue) this.say(`  Seen: ${figures(answers)}`);
  }

  /** Prints live figures each second, until `isDone` or for `maxMs`. */
  async watch(maxMs: number, live: () => string, isDone: () => boolean = () => false): Promise<void> {
    const startedAt = performance.now();
    let shownAt = startedAt;
    while (!isDone() && performance.now() - startedAt < maxMs) {
      await sleep(POLL_MS);
      if (performance.now() - shownAt < FIGURES_EVERY_MS) continue;
      shownAt = performance.now();
      this.say(paint('dim', live()));
    }
  }
}
