/** Returns a function that runs tasks one at a time, in the order given, whether or not they fail. */
export function serial(): <T>(task: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const next = last.then(task);
    // A failure is for whoever asked for the task, who may look at it only later.
    last = next.catch(() => {});
    return next;
  };
}
