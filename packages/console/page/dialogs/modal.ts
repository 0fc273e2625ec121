import { noteNewControls } from '../dom/double-press.ts';
import { button, type Child, h, nodesOf } from '../dom/element.ts';

/** The page's one dialog. Polling never redraws it, so what is typed there stays. */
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
    noteNewControls();
    if (!this.element.open) this.element.showModal();
    const first = this.element.querySelector<HTMLElement>('[autofocus]');
    (first ?? this.element.querySelector<HTMLElement>('input, select, button'))?.focus();
  }

  /** Gives a function that says whether what is shown now is still shown. Ask it after waiting for the service. */
  watch(): () => boolean {
    const title = this.element.firstChild;
    return () => this.element.open && title?.isConnected === true;
  }

  /** Has the form's hints and warnings follow a new status. */
  refresh(): void {
    if (this.element.open) this.element.querySelector('form')?.dispatchEvent(new Event('input'));
  }

  closeButton(label: string, isDefault: boolean = false): HTMLButtonElement {
    const close = (): void => {
      noteNewControls();
      this.element.close();
    };
    return button(label, close, { class: isDefault && 'primary', autofocus: isDefault });
  }
}
