import { levels } from 'pino';

/** Control characters, which a terminal would obey, and those that break a line or reorder its text. */
const NOT_TEXT = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

function asText(text: string): string {
  return text.replace(NOT_TEXT, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function show(value: unknown): string {
  return typeof value === 'string' && /^[\w.:/@+-]+$/.test(value) ? value : JSON.stringify(value);
}

function pairs(fields: object): string[] {
  return Object.entries(fields).map(([name, value]) => `${show(name)}=${show(value)}`);
}

/** Indented, so that no text in an error can pass for a line of its own. */
function errorLines(error: unknown, lead = ''): string[] {
  const { stack, type, message, cause, ...details } = Object(error);
  if (message === undefined) return error === undefined ? [] : [`    ${lead}${show(error)}`];
  const [first, ...frames] = String(stack ?? message).split('\n');
  const lines = [[lead + first, ...pairs(details)].join(' '), ...frames];
  return [...lines.map((line) => `    ${line}`), ...errorLines(cause, 'caused by ')];
}

/** One of pino's JSON lines, for a person at a terminal. */
export function readable(line: string): string {
  const { level, time, pid, hostname, service, msg, err, ...fields } = JSON.parse(line);
  const label = String(levels.labels[level] ?? level).toUpperCase();
  const words = [new Date(time).toTimeString().slice(0, 8), label.padEnd(5), typeof msg === 'string' ? msg : show(msg)];
  const head = [...words, ...pairs(fields)].filter(Boolean).join(' ');
  return `${[head, ...errorLines(err)].map(asText).join('\n')}\n`;
}
