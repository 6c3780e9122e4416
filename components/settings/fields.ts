// How native controls hold a setting's value.
import type { SettingControl } from '../../src/shell/element/index.js';

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** What holds one value: a field, or the radio buttons or checkboxes that share a name. */
export type Control = [Field, ...Field[]];

/** Passwords and files are never stored. */
export const FIELDS =
  ':is(input,select,textarea)[name]:not([type=button],[type=submit],[type=reset],[type=image],[type=file],[type=password])';

/** The controls that some fields of one name make. A slider and a number box are two, which show the same value. */
export function controlsOf(fields: readonly Field[]): Control[] {
  const ofType = (type: string): Field[] => fields.filter((field) => field.type === type);
  const single = fields.filter(({ type }) => type !== 'radio' && type !== 'checkbox').map((field) => [field]);
  return [...single, ofType('radio'), ofType('checkbox')].filter(
    (control): control is Control => control.length > 0,
  );
}

/** A boolean for a checkbox, a number for a slider or number, a list where several can be chosen, else a string. */
export function readValue(control: Control): unknown {
  const field = control[0] as HTMLInputElement;
  const choices = choicesOf(control);
  if (choices) {
    const chosen = choices.filter((choice) => ('selected' in choice ? choice.selected : choice.checked));
    return takesMany(field) ? chosen.map(({ value }) => value) : chosen[0]?.value;
  }
  if (field.type === 'checkbox') return field.checked;
  if (!isNumeric(field)) return field.value;
  return field.value ? field.valueAsNumber : undefined;
}

export function writeValue(control: Control, value: unknown): void {
  const field = control[0] as HTMLInputElement;
  const choices = choicesOf(control);
  const wanted = new Set([value].flat().map(String));
  for (const choice of choices ?? []) {
    if ('selected' in choice) choice.selected = wanted.has(choice.value);
    else choice.checked = wanted.has(choice.value);
  }
  // Left to itself it would show its first option, which the game does not have.
  if (control[0] instanceof HTMLSelectElement && !choices?.some((choice) => wanted.has(choice.value)))
    control[0].selectedIndex = -1;
  if (choices) return;
  if (field.type === 'checkbox') field.checked = value === true;
  else {
    const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
    // To write the same would move the caret.
    if (field.value !== text) field.value = text;
  }
}

/** What the fields of one name say of their setting. It works on copies, so that it outlasts them and disturbs none. */
export function describeFields(fields: readonly Field[]): SettingControl {
  const copies = fields.map((field) => document.importNode(field, true));
  const form = document.createElement('form');
  for (const copy of copies) {
    // A field's name or id would hide the form's method of that name.
    for (const attribute of ['id', 'form', 'disabled', 'readonly']) copy.removeAttribute(attribute);
    copy.name = 'field';
    form.append(copy);
  }
  form.reset();
  const controls = controlsOf(copies);
  const defaults = controls.map(readValue);
  return {
    // A slider that is given no value takes its middle, which says less than a box beside it.
    default: defaults[controls.findIndex(([field]) => field.hasAttribute('value'))] ?? defaults[0],
    allowed(value) {
      const held = controls.map((control) => asHeldBy(control, value));
      return held.includes(value) ? value : held.find((each) => each !== undefined);
    },
  };
}

/** The value as the control would hold it, or undefined if it has no place for it. */
function asHeldBy(control: Control, value: unknown): unknown {
  const field = control[0] as HTMLInputElement;
  const choices = choicesOf(control);
  // The game fills this list in later.
  if (choices && !choices.length) return value;
  writeValue(control, value);
  const held = readValue(control);
  if (choices && takesMany(field)) return Array.isArray(value) ? held : undefined;
  if (choices) return Object(value) !== value && held === String(value) ? held : undefined;
  if (typeof held !== typeof value) return undefined;
  // A slider would take the nearest end, and a volume of 75 in 100 would become full.
  if (field.type === 'range')
    return Number(value) < Number(field.min) || Number(value) > Number(field.max || 100) ? undefined : held;
  const fits = field.maxLength < 0 || isNumeric(field) || field.value.length <= field.maxLength;
  return field.validity.valid && fits ? held : undefined;
}

function choicesOf(control: Control): (HTMLOptionElement | HTMLInputElement)[] | undefined {
  const [field] = control;
  if ('options' in field) return [...field.options];
  const grouped = field.type === 'radio' || (field.type === 'checkbox' && control.length > 1);
  return grouped ? (control as HTMLInputElement[]) : undefined;
}

function takesMany({ type }: Field): boolean {
  return type === 'checkbox' || type === 'select-multiple';
}

function isNumeric({ type }: Field): boolean {
  return type === 'range' || type === 'number';
}
