// Tell the sign-up form which time zone this browser is in. Without it the account starts in UTC.
document.querySelector("input[name=time_zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
