// The second half of a double click or a double Enter would land on whatever the first half brought up: a
// confirmation that nobody has read, or the Undo beside a reply. So it is dropped.

const SETTLE_MS = 700;
const SAME_SPOT_PX = 16;

let changedAt = -Infinity;
/** The latest key, or where the latest click was. */
let previous: string | MouseEvent | undefined;

/** Call this when other controls have come under the pointer or the focus. */
export function noteNewControls(): void {
  changedAt = Date.now();
}

function isAtLatestClick({ clientX, clientY }: MouseEvent): boolean {
  return (
    previous instanceof MouseEvent && Math.hypot(clientX - previous.clientX, clientY - previous.clientY) <= SAME_SPOT_PX
  );
}

function dropIfEarly(event: Event): void {
  if (Date.now() - changedAt >= SETTLE_MS) return;
  event.preventDefault();
  event.stopPropagation();
}

function onKey(event: KeyboardEvent): void {
  const isHeld = event.key === 'Enter' && event.repeat;
  if (isHeld) event.preventDefault();
  else if (event.key === previous && ['Enter', ' '].includes(event.key)) dropIfEarly(event);
  previous = event.key;
}

function onClick(event: MouseEvent): void {
  // A key press also causes a click, with no count.
  if (event.detail === 0) return;
  if (isAtLatestClick(event)) dropIfEarly(event);
  previous = event;
}

function onMove(event: MouseEvent): void {
  if (previous instanceof MouseEvent && !isAtLatestClick(event)) previous = undefined;
}

addEventListener('keydown', onKey, true);
addEventListener('click', onClick, true);
addEventListener('pointermove', onMove, true);
