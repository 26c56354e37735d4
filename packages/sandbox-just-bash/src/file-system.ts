import { posix } from 'node:path';
import { type FileContent, InMemoryFs } from 'just-bash';

type WriteOptions = Parameters<InMemoryFs['writeFile']>[2];

/**
 * `InMemoryFs` writes to a path as it is spelt, and resets the file's mode. This one follows links and
 * keeps the mode, as a real file system does, so that an edit shows in the diff as only that edit.
 */
export class VirtualFs extends InMemoryFs {
  async #resolve(path: string): Promise<string> {
    if (await this.exists(path)) return this.realpath(path);
    return path === '/' ? path : posix.join(await this.#resolve(posix.dirname(path)), posix.basename(path));
  }

  override async writeFile(path: string, content: FileContent, options?: WriteOptions): Promise<void> {
    const target = await this.#resolve(path);
    const stats = (await this.exists(target)) ? await this.stat(target) : undefined;
    if (stats?.isDirectory) throw new Error(`EISDIR: illegal operation on a directory, write '${path}'`);
    this.writeFileSync(target, content, options, { mode: stats?.mode });
  }

  override async appendFile(path: string, content: FileContent, options?: WriteOptions): Promise<void> {
    return super.appendFile(await this.#resolve(path), content, options);
  }
}
