import { counted, readable, showSpan, showValue } from '@muruna/control/verdict';
import type { AuditEntry, Change, ChangeRequest, ChangeResult, ServiceStatus } from '@muruna/core';
import type { Answers, ChangeAction } from '../actions/action.ts';
import { showUndoTo, undoCommand } from '../actions/overrides.ts';
import { replacedBy } from '../actions/replaced.ts';
import { h } from '../dom/element.ts';
import { showMoment } from '../times.ts';
import { caveatNotes } from '../views/overrides.ts';
import { type Desk, isPartial, type Outcome, reachOf, showOutcome } from './desk.ts';
import { form, REASON } from './form.ts';
import { lifetimeFields, lifetimeMs } from './lifetime.ts';

const MAX_WARNINGS = 5;

function showOverride({ who, path, value, at, reason }: AuditEntry, now: number): string {
  return `${who}'s override of ${showMoment(at, now)}, ${path} = ${showValue(readable(path, value))}${reason && ` (${reason})`}`;
}

function changeItem({ path, from, to, expiresAt, replaces, undoTo, caveats }: Change, now: number): HTMLElement {
  return h(
    'li',
    {},
    h('code', {}, path),
    h('p', { class: 'transition' }, `${showValue(readable(path, from))} → `, h('b', {}, showValue(readable(path, to)))),
    caveatNotes(caveats),
    !!replaces && h('small', {}, `${expiresAt === null ? 'Ends' : 'Replaces'} ${showOverride(replaces, now)}`),
    expiresAt !== null && [
      h('small', {}, `Expires in ${showSpan(expiresAt - now)}, at ${showMoment(expiresAt, now)}`),
      h('small', {}, `After undo or expiry: ${showUndoTo(readable(path, undoTo))}`),
    ],
  );
}

function outcomeOf(desk: Desk, { service, changes, reach, unseen = [] }: ChangeResult): Outcome {
  const { feed, modal } = desk;
  const done = modal.closeButton('Done', true);
  if (changes.some(({ lostTo }) => lostTo)) {
    const content = h('p', { role: 'status', class: 'reach warning' }, reach.summary);
    return { title: 'Another change won', content, controls: h('footer', {}, done) };
  }
  // An action sets one path, so it makes at most one override.
  const override = changes.find(({ action }) => action === 'set');
  const hasCaveats = Boolean(override?.caveats.length);
  const partial = isPartial(reach) && 'not everywhere';
  const doubts = [partial, hasCaveats && 'not in force as given', unseen.length > 0 && 'the name has not been seen']
    .filter(Boolean)
    .join(' and ');
  const unchanged = partial ? 'Nothing to change here, but other instances may differ' : 'Nothing to change';
  const items = changes.map((change) => changeItem(change, feed.now));
  const undoForm = (made: Change): HTMLElement =>
    form({
      fields: [],
      submitLabel: 'Undo',
      others: done,
      submit: () => send(desk, `Undo ${made.path}`, undoCommand(made, reach.redis)),
    });
  return {
    title: items.length === 0 ? unchanged : `${override ? 'Changed' : 'Undone'}${doubts && `, but ${doubts}`}`,
    content: [items.length > 0 && h('ul', { class: 'changes' }, items), reachOf(service, reach, doubts !== '')],
    controls: override ? h('div', { class: 'afterthought' }, undoForm(override)) : h('footer', {}, done),
  };
}

function send(desk: Desk, subject: string, request: ChangeRequest): Promise<void> {
  return showOutcome(
    desk,
    subject,
    desk.api.ask('changes', request).then((result) => outcomeOf(desk, result)),
  );
}

/** Names the overrides that confirming would end. */
function warningFor({ feed }: Desk, action: ChangeAction, answers: Answers): string {
  let replaced: AuditEntry[];
  try {
    replaced = replacedBy(action.command(answers), feed.status);
  } catch {
    // The answers make no command yet.
    return '';
  }
  const verb = action.lifetime === 'none' ? 'ends' : 'replaces';
  const lines = replaced.slice(0, MAX_WARNINGS).map((each) => `This ${verb} ${showOverride(each, feed.now)}.`);
  const more = replaced.length - lines.length;
  return [...lines, ...(more > 0 ? [`And ${counted(more, 'other')}.`] : [])].join('\n');
}

/** A return to normal that ends no override goes against the code or the policy file, and so is an override itself. */
function withTrueLifetime(action: ChangeAction, status: ServiceStatus): ChangeAction {
  const command = action.lifetime === 'none' && action.command(() => '');
  if (!command || command.command === 'undo' || replacedBy(command, status).length > 0) return action;
  const effect = `${action.effect} The code or the policy file says otherwise, so this lasts only for the time below.`;
  return { ...action, lifetime: 'override', effect };
}

/** Asks how long and why, sends the command, and shows how far it got. */
export function confirmChange(desk: Desk, given: ChangeAction): void {
  const { modal } = desk;
  const action = withTrueLifetime(given, desk.feed.status);
  modal.show(
    action.title,
    h('p', {}, action.effect),
    form({
      fields: [...(action.fields ?? []), ...lifetimeFields(action.lifetime), REASON],
      submitLabel: action.fields && !action.isHarsh ? 'Apply' : action.label,
      isHarsh: action.isHarsh,
      others: modal.closeButton('Cancel'),
      warning: (answers) => warningFor(desk, action, answers),
      submit: (answers) => {
        const forMs = lifetimeMs(action.lifetime, answers);
        return send(desk, action.title, { ...action.command(answers), forMs, reason: answers('reason') });
      },
    }),
  );
}
