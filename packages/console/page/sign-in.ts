import type { ApiFailure, Credentials } from './api.ts';
import { button, type Child, h } from './dom/element.ts';
import { logo } from './views/masthead.ts';

/** Resolves with why it failed, if it did. */
export type Enter = (credentials: Credentials, isKept: boolean) => Promise<ApiFailure | undefined>;

function showCard(title: string, ...content: Child[]): void {
  document.title = 'Muruna console';
  document.body.replaceChildren(h('main', { class: 'panel gate' }, logo(), h('h1', {}, title), content));
}

function showOff(): void {
  showCard(
    'The control API is off',
    h('p', {}, 'This service was started without a token, so the console can show nothing and change nothing.'),
    h('p', {}, 'Restart it with ', h('code', {}, 'MURUNA_TOKEN'), ' set. To make a token:'),
    h('pre', {}, 'openssl rand -hex 32'),
    button('Try again', () => location.reload()),
  );
}

function field(label: string, input: HTMLInputElement, hint: Child): HTMLElement {
  return h('div', { class: 'field' }, h('label', { for: input.id }, label), input, h('small', {}, hint));
}

/** The inputs have no names, so that no submission could put the token in a URL. */
export function showSignIn(enter: Enter, failure?: ApiFailure): void {
  if (failure?.kind === 'off') {
    showOff();
    return;
  }
  const token = h('input', { id: 'token', type: 'password', autocomplete: 'current-password', required: true });
  const who = h('input', { id: 'who', autocomplete: 'username', maxlength: 100 });
  const keep = h('input', { type: 'checkbox' });
  const alert = h('p', { role: 'alert', class: 'alert' }, failure?.message);

  const attempt = async (text: string, whenWrong?: string): Promise<void> => {
    alert.textContent = '';
    const refusal = await enter({ token: text, who: who.value.trim() || 'console' }, keep.checked);
    if (refusal?.kind === 'off') showOff();
    else alert.textContent = (refusal?.kind === 'token' && whenWrong) || (refusal?.message ?? '');
  };
  // A request without a token is logged as a security event, so the page does not send one unasked.
  const check = (): void => void attempt('', 'The control API is on. Ask whoever runs this service for its token.');
  const form = h(
    'form',
    {},
    field('Your name', who, 'Optional. It goes into the audit trail with your changes'),
    field('Token', token, "The service's MURUNA_TOKEN, or its read-only token"),
    h('label', { class: 'check' }, keep, 'Stay signed in until this tab closes'),
    alert,
    h('button', { class: 'primary' }, 'Open the console'),
    button('No token? Check that the control API is on', check, { class: 'quiet' }),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = token.value.trim();
    if (/^[!-~]+$/.test(text)) void attempt(text);
    else alert.textContent = 'A token is printable ASCII with no spaces. Check what you pasted.';
  };
  showCard('Muruna console', h('p', {}, 'See what is wrong, and act on it without a deploy.'), form);
  token.focus();
}
