"""The routes for one's own account and the administrator's pages."""

from django.urls import path

from classroom.api.accounts import views

urlpatterns = [
    path("account/", views.Account.as_view(), name="api-account"),
    path("account/password/", views.Password.as_view(), name="api-account-password"),
    path("account/export/", views.AccountExport.as_view(), name="api-account-export"),
    path("account/erase/", views.AccountErasure.as_view(), name="api-account-erase"),
    path("tokens/", views.Tokens.as_view(), name="api-tokens"),
    path("tokens/<int:pk>/", views.Token.as_view(), name="api-token"),
    path("admin/teachers/", views.Teachers.as_view(), name="api-admin-teachers"),
    path("admin/teachers/<int:pk>/", views.OneTeacher.as_view(), name="api-admin-teacher"),
    path(
        "admin/teachers/<int:pk>/reset-link/",
        views.ResetLink.as_view(),
        name="api-admin-reset-link",
    ),
    path("admin/invitations/", views.Invitations.as_view(), name="api-admin-invitations"),
    path("admin/invitations/<int:pk>/", views.OneInvitation.as_view(), name="api-admin-invitation"),
    path("admin/settings/", views.SiteSettings.as_view(), name="api-admin-settings"),
    path("admin/test-mail/", views.MailTest.as_view(), name="api-admin-test-mail"),
]
