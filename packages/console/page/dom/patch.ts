// Brings the page up to date in place, so that focus, selection and scrolling survive a poll.
//
//   data-key     names a child, which then keeps its element wherever it moves.
//   data-steady  marks a list of keyed rows with controls. While the pointer is on a row, none moves or leaves.
//   data-pauses  marks a log, which stands still under the pointer.
import { type Child, h } from './element.ts';

/** After a key press, such as Esc to close a dialog, the pointer is only resting where it was left. */
let isPointerInUse = true;
/** The button that the pointer was moved onto. One that slides under a resting pointer does not count. */
let aimedButton: Element | null = null;
for (const type of ['keydown', 'pointermove']) {
  addEventListener(type, ({ target }) => {
    isPointerInUse = type === 'pointermove';
    aimedButton = target instanceof Element ? target.closest('button') : null;
  });
}

/** On a touch screen `:hover` sticks to whatever was last tapped. */
function pointedAt(selector: string): Element | undefined {
  if (!isPointerInUse || !matchMedia('(hover: hover)').matches) return undefined;
  return [...document.querySelectorAll(`${selector}:hover`)].at(-1);
}

function keyOf(node: Node): string | undefined {
  return node instanceof HTMLElement ? node.dataset.key : undefined;
}

function retire(row: Element): void {
  row.setAttribute('data-gone', '');
  for (const control of row.querySelectorAll('button')) {
    control.onclick = null;
    control.setAttribute('aria-disabled', 'true');
  }
}

/** Moving an element would take its focus away, so the others are arranged around the one that has it. */
function arrange(parent: Element, children: readonly Node[]): void {
  const kept = new Set(children);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next: Node | null = null;
  for (const child of children.toReversed()) {
    const isInPlace = child.parentNode === parent && child.nextSibling === next;
    if (!isInPlace && !child.contains(document.activeElement)) parent.insertBefore(child, next);
    next = child;
  }
}

function patchChildren(parent: Element, model: Element, isAiming: boolean): void {
  const old = [...parent.childNodes];
  const keyed = new Map(old.map((node) => [keyOf(node), node]));
  const unkeyed = old.filter((node) => keyOf(node) === undefined);
  const children = [...model.childNodes].map((wanted) => {
    const key = keyOf(wanted);
    const match = key === undefined ? unkeyed.shift() : keyed.get(key);
    if (match?.nodeName !== wanted.nodeName) return wanted;
    patchNode(match, wanted, isAiming);
    return match;
  });

  const isHeld = isAiming && parent.hasAttribute('data-steady');
  if (isHeld) for (const row of parent.children) if (!children.includes(row)) retire(row);
  arrange(parent, isHeld ? [...new Set([...old, ...children])] : children);
}

function patchNode(node: Node, model: Node, isAiming: boolean): void {
  if (!(node instanceof HTMLElement && model instanceof HTMLElement)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.hasAttribute('data-pauses') && node === pointedAt('[data-pauses]')) return;
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  node.onclick = model.onclick;
  patchChildren(node, model, isAiming);
}

/**
 * Makes each region hold its content. If that pushes the row under the pointer along, the page scrolls with it. It leaves
 * the top, where the verdict is, only for a button that is about to be pressed.
 */
export function patch(regions: readonly (readonly [region: Element, content: Child])[]): void {
  const target = pointedAt('[data-steady] button') ?? pointedAt('[data-steady] > *');
  const top = target?.getBoundingClientRect().top ?? 0;
  for (const [region, content] of regions) patchChildren(region, h('div', {}, content), target !== undefined);
  const shift = target?.isConnected ? target.getBoundingClientRect().top - top : 0;
  if (shift !== 0 && (scrollY > 0 || target === aimedButton)) scrollBy(0, shift);
}
