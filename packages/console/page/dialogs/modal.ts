import { button, type Child, h, nodesOf } from '../dom/element.ts';

/** The page's one dialog. Polling never touches it, so what is typed there stays. */
export class Modal {
  readonly element: HTMLDialogElement = h('dialog', { 'aria-labelledby': 'dialog-title' });

  constructor() {
    // The button that opened it may have gone with its row.
    this.element.onclose = () => {
      if (document.activeElement === document.body || this.element.contains(document.activeElement))
        document.querySelector('h1')?.focus({ preventScroll: true });
    };
  }

  /** Opens it, or replaces what it shows. */
  show(title: string, ...content: Child[]): void {
    this.element.replaceChildren(...nodesOf([h('h2', { id: 'dialog-title' }, title), content]));
    if (!this.element.open) this.element.showModal();
    const first = this.element.querySelector<HTMLElement>('[autofocus]');
    (first ?? this.element.querySelector<HTMLElement>('input, select, button'))?.focus();
  }

  closeButton(label: string, isDefault: boolean = false): HTMLButtonElement {
    return button(label, () => this.element.close(), { class: isDefault && 'primary', autofocus: isDefault });
  }
}
