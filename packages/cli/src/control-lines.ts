import type { Control } from '@muruna/control/verdict';

const MAX_CHOICES = 3;

/** Names are other people's text, so a shell must take each as one word. */
export function word(text: string): string {
  return /^[\w.:/@=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function forEach(guards: readonly { readonly path: string }[], line: (path: string) => string): string[] {
  return guards.slice(0, MAX_CHOICES).map(({ path }) => line(path));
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
    case 'changeTimeout':
      return [set(`${control.dependency.path}.timeoutMs`, 'MS')];
    case 'changePace':
      return [set(`${control.dependency.path}.pace.limit`, 'NUMBER')];
    case 'endFault':
      return [`fault off ${word(control.dependency.path)}`];
    case 'allControls':
      return [];
    case 'topClients':
      return [`top ${word(control.limit.path)}`];
    case 'changeLimit':
      return [`limit ${word(control.limit.path)} NUMBER`];
    case 'lookUpClient':
      return [`count ${word(control.limit.path)} CLIENT`];
    case 'lowerLimit':
      return forEach(control.limits, (path) => `limit ${word(path)} 50%`);
    case 'countLocally':
      return forEach(control.limits, (path) => set(`${path}.onStoreFailure`, 'local'));
    case 'changeAdmission':
      return [
        set(`${control.shed.path}.minPriority`, control.shed.first.settings.minPriority === 'low' ? 'normal' : 'low'),
      ];
    case 'switchOff':
      return forEach(control.features, (path) => `feature off ${word(path)}`);
    case 'changeSetting':
      return [set(control.path, 'VALUE')];
  }
}
