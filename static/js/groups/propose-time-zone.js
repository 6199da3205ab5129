// Proposes the browser's own time zone for a new group, unless another has been chosen.

const select = /** @type {HTMLSelectElement} */ (document.getElementById("id_time_zone"));
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const own = [...select.options].find((option) => option.value === timeZone);

if (own && select.selectedOptions[0].defaultSelected) own.selected = true;
