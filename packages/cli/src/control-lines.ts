import type { Control } from '@muruna/control/verdict';

const MAX_CHOICES = 3;

/** Names are other people's text, so a shell must take each as one word. */
export function word(text: string): string {
  return /^[\w.:/@=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function set(path: string, value: string): string {
  return `set ${word(`${path}=${value}`)}`;
}

/** What follows `muruna` to use a problem's control. Words in capitals are for the reader to fill in. */
export function commandsFor(control: Control): string[] {
  switch (control.kind) {
    case 'forceOpen':
      return [`breaker open ${word(control.dependency.path)}`];
    case 'releaseBreaker':
      return [`breaker auto ${word(control.dependency.path)}`];
    case 'forceEndpoint':
      return [`breaker ${control.mode} ${word(control.dependency.path)} --endpoint ${word(control.endpoint)}`];
    case 'stopRetries':
      return [`retries off ${word(control.dependency.path)}`];
    case 'changePace': {
      const pace = `${control.dependency.path}.pace`;
      return [`${set(`${pace}.limit`, `${control.limit}`)} ${word(`${pace}.windowMs=${control.windowMs}`)}`];
    }
    case 'endFault':
      return [`fault off ${word(control.dependency.path)}`];
    case 'allControls':
      return [];
    case 'topClients':
      return [`top ${word(control.limit.path)}`];
    case 'blockClient':
      return [`limit ${word(control.limit.path)} 0 --client ${word(control.client)}`];
    case 'routeOff':
      return [`route off ${word(control.route)}`];
    case 'drain':
      return [`drain ${word(control.instance.id)}`];
    case 'undo':
      return [`undo ${word(control.override.id)}`];
    case 'countLocally':
      return control.limits.slice(0, MAX_CHOICES).map(({ path }) => set(`${path}.onStoreFailure`, 'local'));
    case 'changeAdmission':
      return [set(`${control.shed.path}.minPriority`, 'low')];
    case 'changeSetting':
      return [set(control.path, 'VALUE')];
  }
}
