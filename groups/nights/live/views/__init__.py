from groups.access.pages import group_view
from groups.models import Role
from groups.nights.models import NIGHTS

for_members = group_view(Role.MEMBER, activity=NIGHTS)
