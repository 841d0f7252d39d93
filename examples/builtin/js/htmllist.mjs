/**
 * Builds a list of n items piece by piece.
 * @param {number} n
 * @returns {number} the text's length plus every 61st character
 */
export function htmlList(n) {
  let text = "";
  for (let i = 0; i < n; i++) {
    text += `<li>item ${i}</li>\n`;
  }
  // Until a character is read, the engine holds only a tree of the pieces.
  let sum = text.length;
  for (let i = 0; i < text.length; i += 61) {
    sum += text.charCodeAt(i);
  }
  return sum;
}
