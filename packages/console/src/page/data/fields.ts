export interface Field {
  /** Its place in the input, such as `edits[0].old_string`. Empty when the input is not an object. */
  name: string;
  text: string;
}

/** Every leaf of a call's input. Nothing is left out, whichever harness's tool it is for. */
export function fieldsOf(value: unknown, name = ''): Field[] {
  if (typeof value === 'string') return [{ name, text: value }];
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (members.length === 0) return [{ name, text: JSON.stringify(value) ?? '' }];
  return members.flatMap(([key, member]) =>
    fieldsOf(member, Array.isArray(value) ? `${name}[${key}]` : name ? `${name}.${key}` : key),
  );
}

/** Whether a field of an edit is what goes or what comes, by the names that harnesses use. */
export function sideOf(name: string): 'del' | 'add' | undefined {
  const key = name.slice(name.lastIndexOf('.') + 1);
  if (/^old/i.test(key)) return 'del';
  return /^(new|content$)/i.test(key) ? 'add' : undefined;
}
