// Tells a browser that is too old so. It is no module, and keeps to ES5, so that any browser runs it.
// Container units and :has() are the newest things that the page needs: whatever has both has all the rest.

if (!(window.CSS && CSS.supports("width", "1cqw") && CSS.supports("selector(:has(a))"))) {
  document.documentElement.className = "too-old";
}
