from allauth.mfa import admin as allauth_admin
from django.contrib import admin

# allauth's page shows the app's secret and the seed of the recovery codes.
admin.site.unregister(allauth_admin.Authenticator)
