"""The routes for signing in, for one's own account and for the administrator."""

from django.urls import path

from classroom.accounts import account_views, admin_views, pupil_views, teacher_views

urlpatterns = [
    path("setup/<slug:token>/", teacher_views.setup, name="setup"),
    path("invitation/<slug:token>/", teacher_views.invitation, name="invitation"),
    path("sign-up/", teacher_views.sign_up, name="sign-up"),
    path("sign-in/", teacher_views.sign_in, name="sign-in"),
    path("sign-out/", teacher_views.sign_out, name="sign-out"),
    path("password/", teacher_views.forgotten_password, name="password-forgotten"),
    path("password/<int:pk>/<slug:token>/", teacher_views.reset_password, name="password-reset"),
    path("account/", account_views.account, name="account"),
    path("account/export/", account_views.export_account, name="account-export"),
    path("account/erase/", account_views.erase_account, name="account-erase"),
    path("tokens/<int:pk>/revoke/", account_views.revoke_token, name="token-revoke"),
    path("admin/", admin_views.administration, name="admin"),
    path("admin/settings/", admin_views.save_settings, name="admin-settings"),
    path("admin/test-mail/", admin_views.send_test_mail, name="admin-test-mail"),
    path(
        "admin/invitations/<int:pk>/withdraw/",
        admin_views.withdraw_invitation,
        name="admin-withdraw-invitation",
    ),
    path("admin/teachers/<int:pk>/", admin_views.change_access, name="admin-teacher"),
    path("admin/teachers/<int:pk>/reset-link/", admin_views.reset_link, name="admin-reset-link"),
    path("join/", pupil_views.join, name="join"),
    path("join/<str:code>/", pupil_views.names, name="join-class"),
    path("join/<str:code>/<int:pupil_pk>/", pupil_views.password, name="join-pupil"),
    path("card/", pupil_views.check_card, name="card-check"),
    path("card/<slug:token>/", pupil_views.card, name="card"),
]
