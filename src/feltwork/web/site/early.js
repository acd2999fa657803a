/** Applies the chosen theme before the first paint. Modules run too late for that. */

try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("feltwork.theme") ?? '"system"');
} catch {
  // Storage may be switched off.
}
