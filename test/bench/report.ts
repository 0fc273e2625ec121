export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

export function show(value) {
  return Number(value.toPrecision(3)).toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** One line that is rewritten on a terminal, and a dot for each step elsewhere. */
export function progress(text) {
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}` : text === '' ? '\n' : '.');
}

export function verdict(claim, isMet) {
  console.log(`  ${isMet ? 'met   ' : 'MISSED'} ${claim}`);
}
