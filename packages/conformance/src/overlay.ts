/** `base` with some members replaced. Its other methods stay bound to it, so private state works. */
export function overlay<T extends object>(base: T, members: Partial<T>): T {
  // The target is a stand-in, because a proxy may not replace the members of a frozen object.
  return new Proxy(Object.create(base) as T, {
    get(_, key) {
      const value: unknown = Reflect.get(Object.hasOwn(members, key) ? members : base, key);
      return typeof value === 'function' ? value.bind(base) : value;
    },
  });
}
