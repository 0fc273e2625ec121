import { button, type Child, h } from '../dom/element.ts';

/** Shows an outcome whose dialog has gone. It takes no focus, and stays until it is dismissed. */
export function showNotice(title: string, content: Child): void {
  const list = document.querySelector('.notices') ?? document.body.appendChild(h('div', { class: 'notices' }));
  const dismiss = button('Dismiss', () => notice.remove(), { class: 'quiet' });
  const header = h('header', {}, h('h2', {}, title), dismiss);
  const notice = h('section', { class: 'outcome', role: 'alert', 'aria-label': title }, header, content);
  list.prepend(notice);
}
