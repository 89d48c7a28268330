// One save, in IndexedDB: it is too large for local storage.

import type { Saved } from './world';

/** 0.2 stored neither the game's `date` nor the time `at` which it was saved. */
export type Slot = Saved & { date?: string; at?: number };

const [STORE, KEY] = ['saves', 'latest'];

async function transact<Result>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open('frostline');
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error ?? new Error('the browser gave no storage'));
  });
  return new Promise<Result>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    // A full disk shows only when the whole transaction ends.
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error('the browser gave up'));
  }).finally(() => database.close());
}

export async function writeSave(saved: Slot): Promise<void> {
  await transact('readwrite', (store) => store.put(saved, KEY));
}

export function readSave(): Promise<Slot | undefined> {
  return transact('readonly', (store) => store.get(KEY) as IDBRequest<Slot | undefined>);
}
