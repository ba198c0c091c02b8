// The bar's own words.

import en from "./strings/en.js";
import es from "./strings/es.js";

export function stringsFor(language) {
  return { en, es }[language.toLowerCase().split("-")[0]] ?? en;
}
