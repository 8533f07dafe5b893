// The browser's copy of the photos that no table has yet. Storage may be full or forbidden, and sending goes on then.

/** @import { Parcel } from "./parcels.js" */

const [FACTS, BYTES] = ["parcels", "photos"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const opening = indexedDB.open("sheetkit");
  opening.onupgradeneeded = () => {
    for (const name of [FACTS, BYTES]) opening.result.createObjectStore(name);
  };
  return answerTo(opening);
}

/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * Jobs run in the order given, so a stack is in memory one photo at a time. One that fails gives undefined.
 * @template T
 * @param {(database: IDBDatabase) => Promise<T>} job
 * @returns {Promise<T | undefined>}
 */
function inTurn(job) {
  async function run() {
    // Safari cuts a connection that is kept while the page is in the background.
    const database = await open();
    return job(database).finally(() => database.close());
  }
  const result = lastJob.then(run).catch(() => undefined);
  lastJob = result;
  return result;
}

/**
 * @param {IDBDatabase} database
 * @param {(facts: IDBObjectStore, bytes: IDBObjectStore) => void} change
 * @returns {Promise<true>}
 */
function write(database, change) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction([FACTS, BYTES], "readwrite");
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => reject(transaction.error);
    change(transaction.objectStore(FACTS), transaction.objectStore(BYTES));
  });
}

/**
 * Says whether the parcel will outlast a reload. One without a photo keeps only its message.
 * @param {Parcel} parcel
 */
export function keep({ photo, ...parcel }) {
  return inTurn(async (database) => {
    const isThere = await answerTo(database.transaction(BYTES).objectStore(BYTES).count(parcel.id));
    // As bytes, since Safari stores no Blob in a private tab.
    const content = isThere ? undefined : await photo?.arrayBuffer();
    return write(database, (facts, bytes) => {
      facts.put(parcel, parcel.id);
      if (content) bytes.put(content, parcel.id);
      if (!photo) bytes.delete(parcel.id);
    });
  });
}

/** @param {string} id */
export function forget(id) {
  return inTurn((database) =>
    write(database, (facts, bytes) => {
      facts.delete(id);
      bytes.delete(id);
    }),
  );
}

/** @returns {Promise<Parcel[]>} */
export async function kept() {
  const all = await inTurn(async (database) => {
    const parcels = await answerTo(database.transaction(FACTS).objectStore(FACTS).getAll());
    for (const parcel of parcels) {
      const content = await answerTo(database.transaction(BYTES).objectStore(BYTES).get(parcel.id));
      parcel.photo = content && new Blob([content]);
    }
    return parcels;
  });
  return all ?? [];
}
