/**
 * The number under which a bundle holds a message: the FNV-1a hash of its id. Most ids are English
 * texts that the code holds already, and a second copy of them would add 7 kB to the download.
 * @param {string} id
 * @returns {number}
 */
export function keyOf(id) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
