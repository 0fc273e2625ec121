import type { Answers, Field } from '../actions/action.ts';
import { type Child, h } from '../dom/element.ts';

export interface FormPlan {
  readonly fields: readonly Field[];
  readonly submitLabel: string;
  readonly isHarsh?: boolean | undefined;
  /** Buttons before the one that submits. */
  readonly others: Child;
  /** What to know before submitting, or an empty string. */
  warning?(answers: Answers): string;
  /** An error's message is shown in the form, which keeps what was typed. */
  submit(answers: Answers): Promise<void>;
}

export const REASON: Field = {
  name: 'reason',
  label: 'Why',
  isOptional: true,
  maxLength: 500,
  hint: () => 'For the audit trail, and whoever looks next',
};

function controlFor({ name, value, choices, range, ...field }: Field): HTMLInputElement | HTMLSelectElement {
  const id = `field-${name}`;
  const shared = { id, 'aria-describedby': `${id}-hint` };
  if (choices) {
    const options = choices.map(([choice, label]) => h('option', { value: choice, selected: choice === value }, label));
    return h('select', shared, options);
  }
  return h('input', {
    ...shared,
    ...(range && { type: 'number', step: 'any', ...range }),
    value,
    placeholder: field.placeholder,
    required: !field.isOptional,
    maxlength: field.maxLength,
    list: field.suggestions && `${id}-suggestions`,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
}

export function form({ fields, submitLabel, isHarsh, others, warning, submit }: FormPlan): HTMLFormElement {
  const rows = fields.map((field) => {
    const control = controlFor(field);
    const hint = h('small', { id: `${control.id}-hint` });
    const options = field.suggestions?.map((value) => h('option', { value }));
    const list = options && h('datalist', { id: `${control.id}-suggestions` }, options);
    const row = h('div', { class: 'field' }, h('label', { for: control.id }, field.label), control, hint, list);
    return { field, control, hint, row };
  });
  const answers: Answers = (name) => rows.find(({ field }) => field.name === name)?.control.value ?? '';
  const caution = h('p', { 'aria-live': 'polite', class: 'reach warning' });
  const alert = h('p', { role: 'alert', class: 'alert' });
  const confirm = h('button', { class: isHarsh ? 'harsh' : 'primary' }, submitLabel);
  const element = h(
    'form',
    {},
    rows.map(({ row }) => row),
    warning && caution,
    alert,
    h('footer', {}, others, confirm),
  );

  const follow = (): void => {
    for (const { field, control, hint, row } of rows) {
      control.disabled = field.appliesTo?.(answers) === false;
      row.hidden = control.disabled;
      hint.textContent = field.hint?.(answers) ?? '';
    }
    const text = warning?.(answers) ?? '';
    // A screen reader would read it again at each write.
    if (caution.textContent !== text) caution.textContent = text;
  };
  follow();
  element.oninput = follow;
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (confirm.ariaDisabled) return;
    confirm.ariaDisabled = 'true';
    alert.textContent = '';
    try {
      await submit(answers);
    } catch (error) {
      alert.textContent = (error as Error).message;
    }
    confirm.ariaDisabled = null;
  };
  return element;
}
