// Back returns the keyboard to the link that was followed, which a browser does only for the eye.
const links = [...document.querySelectorAll("a")];
for (const [index, link] of links.entries()) {
  link.addEventListener("click", () => history.replaceState({ link: index }, ""));
}
addEventListener("popstate", (event) => setTimeout(() => links[event.state?.link]?.focus()));
