// How native controls hold a setting's value.

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The named controls beneath `scope`, by name. Passwords and files are never stored. */
export function fieldsIn(scope: ParentNode): Map<string, Field[]> {
  const groups = new Map<string, Field[]>();
  for (const field of scope.querySelectorAll<Field>(':is(input,select,textarea)[name]')) {
    const name = field.name.trim();
    if (!name || /^(button|submit|reset|image|file|password)$/.test(field.type)) continue;
    groups.set(name, [...(groups.get(name) ?? []), field]);
  }
  return groups;
}

/** A boolean for a checkbox, a number for a slider or number, a list where several can be chosen, else a string. */
export function readValue(fields: Field[]): unknown {
  const field = fields[0] as HTMLInputElement;
  const choices = choicesOf(fields);
  if (choices) {
    const chosen = choices.filter((choice) => ('selected' in choice ? choice.selected : choice.checked));
    return takesMany(field) ? chosen.map(({ value }) => value) : chosen[0]?.value;
  }
  if (field.type === 'checkbox') return field.checked;
  if (!/^(range|number)$/.test(field.type)) return field.value;
  return field.value ? field.valueAsNumber : undefined;
}

/** The value as the markup has it. */
export function readDefault(fields: Field[]): unknown {
  const copies = fields.map((field) => document.importNode(field, true));
  const form = document.createElement('form');
  form.append(...copies);
  form.reset();
  return readValue(copies);
}

/** Shows a value. False if these controls cannot hold it. */
export function writeValue(fields: Field[], value: unknown): boolean {
  const field = fields[0] as HTMLInputElement;
  const choices = choicesOf(fields);
  if (choices) {
    const wanted = [value].flat().map(String);
    for (const choice of choices) {
      if ('selected' in choice) choice.selected = wanted.includes(choice.value);
      else choice.checked = wanted.includes(choice.value);
    }
    return takesMany(field) ? Array.isArray(value) : choices.some((choice) => wanted.includes(choice.value));
  }
  if (field.type === 'checkbox') field.checked = value === true;
  else field.value = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return typeof value === typeof readValue(fields) && value !== undefined;
}

function choicesOf(fields: Field[]): (HTMLOptionElement | HTMLInputElement)[] | undefined {
  const [field] = fields as [Field];
  if ('options' in field) return [...field.options];
  const grouped = field.type === 'radio' || (field.type === 'checkbox' && fields.length > 1);
  return grouped ? (fields as HTMLInputElement[]) : undefined;
}

function takesMany({ type }: Field): boolean {
  return type === 'checkbox' || type === 'select-multiple';
}
