// A replay that was dropped or recorded here has no server to fetch it from again. It gets an address all the same, so
// that Back and a reload find it: from memory, or else from a copy in the browser's own storage.

const PREFIX = 'tab:';
const MOST_KEPT = 10;
const MOST_STORED_BYTES = 64_000_000;
const STORE = 'replays';

const inMemory = new Map<string, Blob>();

/** The addresses sort by age. */
export function newTabAddress(name: string): string {
  return `${PREFIX}${Date.now().toString(36)}${crypto.getRandomValues(new Uint16Array(1))[0].toString(36)}/${name}`;
}

export function isTabAddress(address: string): boolean {
  return address.startsWith(PREFIX);
}

export function keepTabFile(address: string, file: Blob): void {
  inMemory.set(address, file);
  for (const old of [...inMemory.keys()].slice(0, -MOST_KEPT)) inMemory.delete(old);
  // If storage is full or blocked, a reload asks for the file again.
  if (file.size <= MOST_STORED_BYTES) store(address, file).catch(() => {});
}

export async function findTabFile(address: string): Promise<Blob | undefined> {
  return inMemory.get(address) ?? withStore((files) => resultOf<Blob>(files.get(address))).catch(() => undefined);
}

function store(address: string, file: Blob): Promise<void> {
  return withStore(async (files) => {
    files.put(file, address);
    for (const old of (await resultOf(files.getAllKeys())).slice(0, -MOST_KEPT)) files.delete(old);
  });
}

async function withStore<Result>(use: (files: IDBObjectStore) => Promise<Result>): Promise<Result> {
  if (location.protocol === 'file:') throw new Error('Pages on disk share one storage, which any of them could read.');
  const opening = indexedDB.open('arena-tab-files');
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  return use(database.transaction(STORE, 'readwrite').objectStore(STORE)).finally(() => database.close());
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
