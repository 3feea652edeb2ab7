from django.urls import path

from classroom.jobs import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("jobs/<int:pk>/progress/", views.job_progress, name="job-progress"),
    path("admin/jobs/", views.jobs, name="admin-jobs"),
    path("admin/jobs/<int:pk>/retry/", views.retry_job, name="admin-job-retry"),
]
