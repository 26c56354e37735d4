/** The most that one file may hold. */
export const maxFileBytes = 256_000_000;

/** The most that one snapshot may add, and that the histories of a base may hold together. */
export const maxLayerBytes = 1_000_000_000;

/** A new file must fit these, so that it can be restored below any folder. */
export const maxDepth = 100;
export const maxPathBytes = 2048;

/** How many submodules and other checkouts one folder may hold. */
export const maxNested = 500;

/** What the commits before each HEAD may add to a base, unless the caller says otherwise. */
export const defaultHistoryBytes = 100_000_000;

export const maxBlobBytes = 4_000_000;

/** How much of a snapshot or a chain is held in memory. The rest waits in a file. */
export const maxHeldBytes = 4_000_000;

/** How many of the agent's commits one apply may keep. */
export const maxKeptCommits = 1000;

/** How many changed files a snapshot names. */
export const maxListedChanges = 1000;

/** From this many files, reading, writing and removing a copy take long enough to plan around. */
export const largeTree = 2000;
