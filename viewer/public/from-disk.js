// Browsers load no module from a file:// address. standalone.html holds its script, so it works there.
if (location.protocol === 'file:') location.replace(`standalone.html${location.search}${location.hash}`);
