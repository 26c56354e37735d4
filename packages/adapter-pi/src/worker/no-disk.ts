// Stands in for `fs` inside `@ai-sdk/harness-pi`, which would otherwise write a probe file at the
// workspace's path on the host and copy the repository's Pi settings to the host's temp directory.
// Here the disk is empty and stays so.

async function discard(): Promise<void> {}

async function absent(): Promise<never> {
  throw Object.assign(new Error('Pi has no files on the host.'), { code: 'ENOENT' });
}

export {
  absent as access,
  absent as readdir,
  absent as readFile,
  absent as stat,
  discard as mkdir,
  discard as rm,
  discard as writeFile,
};

/** Links are resolved in the sandbox, where they are. */
export const realpathSync = Object.assign((path: string) => path, { native: (path: string) => path });

/** The harness patches this object to mount its copy, and so leaves the real module alone. */
export default { realpathSync, promises: { mkdir: discard, readFile: absent, writeFile: discard } };
