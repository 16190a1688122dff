// How many words a text has. fights/prose/counting.py counts the same way on the server.
const BOX_TAG = /\[\/?(?:quote|spoiler|hider|center|centre|hr)(?:[= /][^[\]]*)?\]/gi;
const STYLE_TAG = /\[\/?(?:[bius]|su[bp]|colou?r|size|url|ooc)(?:[= /][^[\]]*)?\]/gi;
const ADDRESS = /(?:https?:\/\/|\bwww\.)\S+/gi;
const segmenter = Intl.Segmenter && new Intl.Segmenter(undefined, { granularity: "word" }); // not in Firefox before 125

/** Tags are no words, and an address is one. */
export function countWords(text) {
  const bare = text.replace(BOX_TAG, " ").replace(STYLE_TAG, "").replace(ADDRESS, " address ");
  const pieces = segmenter ? [...segmenter.segment(bare)].map(({ segment }) => segment) : bare.split(/\s+/);
  return pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece)).length;
}
