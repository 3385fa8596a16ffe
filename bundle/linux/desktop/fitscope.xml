<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fitscope-lesson">
    <comment>Fitscope lesson</comment>
    <comment xml:lang="zh_CN">Fitscope 课程</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fitscope"/>
    <glob pattern="*.fitscope"/>
  </mime-type>
</mime-info>
