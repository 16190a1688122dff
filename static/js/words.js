// How many words a text has. fights/prose/counting.py counts the same way on the server.
const BOX_TAG = /\[\/?(?:quote|spoiler|hider|center|centre|hr)(?:[= /][^[\]]*)?\]/gi;
const STYLE_TAG = /\[\/?(?:[bius]|su[bp]|colou?r|size|url|ooc)(?:[= /][^[\]]*)?\]/gi;
const ADDRESS = /(?:https?:\/\/|\bwww\.)\S+/gi;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Tags are no words, and an address is one. */
export function countWords(text) {
  const bare = text.replace(BOX_TAG, " ").replace(STYLE_TAG, "").replace(ADDRESS, " address ");
  return [...segmenter.segment(bare)].filter(({ segment }) => /[\p{L}\p{N}]/u.test(segment)).length;
}
